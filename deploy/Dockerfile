# One server over HTTP. From the repository's root:
#   docker build -f deploy/Dockerfile --build-arg SERVER=postgres -t toolroll-postgres .

FROM node:24-slim AS build
ARG SERVER=postgres
WORKDIR /source
COPY . .
RUN node tooling/setup.js
RUN npx pnpm --dir "servers/$SERVER" pack --out "$PWD/server.tgz"
# A server's tarball is a whole bundle, so this adds only its engine, if it has one.
RUN npm install --prefix /app --ignore-scripts --no-save "server@file:$PWD/server.tgz"

FROM node:24-slim
COPY --from=build /app /app
# The root of the servers that read files. Mount your data here.
WORKDIR /data
USER 1000:1000
ENV TOOLROLL_HTTP=0.0.0.0:8080
EXPOSE 8080
HEALTHCHECK CMD ["node", "-e", "fetch('http://127.0.0.1:8080/healthz').then(({ ok }) => process.exit(ok ? 0 : 1))"]
# Node itself, not npx, so that SIGTERM reaches the server.
ENTRYPOINT ["node", "/app/node_modules/server/dist/bin.cjs"]

# Two replicas of the PostgreSQL server. Set the image and the public URL, point your
# Ingress or Gateway at the Service, and create the Secret:
#   kubectl create secret generic toolroll-postgres \
#     --from-literal=token="$(openssl rand -hex 32)" --from-literal=database=postgres://…
apiVersion: apps/v1
kind: Deployment
metadata:
  name: toolroll-postgres
spec:
  replicas: 2
  strategy:
    rollingUpdate: { maxUnavailable: 0 }
  selector:
    matchLabels: { app: toolroll-postgres }
  template:
    metadata:
      labels: { app: toolroll-postgres }
    spec:
      # The pause below, a call's 30 s deadline, and time to close.
      terminationGracePeriodSeconds: 45
      automountServiceAccountToken: false
      # A Service would otherwise add TOOLROLL_* variables of its own.
      enableServiceLinks: false
      containers:
        - name: server
          image: toolroll-postgres
          imagePullPolicy: IfNotPresent
          args: [--public-url, "https://tools.example.com", --verbose]
          env:
            # A generated token would differ from replica to replica.
            - name: TOOLROLL_TOKEN
              valueFrom:
                secretKeyRef: { name: toolroll-postgres, key: token }
            - name: TOOLROLL_DATABASE
              valueFrom:
                secretKeyRef: { name: toolroll-postgres, key: database }
          ports:
            - { name: http, containerPort: 8080 }
          readinessProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 2
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            timeoutSeconds: 5
          lifecycle:
            # Requests keep coming for a moment after Kubernetes has begun to stop a pod.
            preStop:
              exec: { command: [sleep, "5"] }
          resources:
            requests: { cpu: 100m, memory: 256Mi }
            limits: { memory: 1Gi }
          securityContext:
            runAsNonRoot: true
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
            seccompProfile: { type: RuntimeDefault }
          volumeMounts:
            - { name: tmp, mountPath: /tmp }
      volumes:
        - { name: tmp, emptyDir: {} }
---
apiVersion: v1
kind: Service
metadata:
  name: toolroll-postgres
spec:
  selector: { app: toolroll-postgres }
  ports:
    - { name: http, port: 80, targetPort: http }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: toolroll-postgres
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app: toolroll-postgres }

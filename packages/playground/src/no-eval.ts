import { z } from "@toolroll/core";

// The page's policy forbids eval, which zod would try as soon as a schema exists.
z.config({ jitless: true });

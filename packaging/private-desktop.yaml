# Copy this to ~/.config/jarvis/manifests/ to give Jarvis a desktop of its own.
apiVersion: numinance.dev/v1
kind: EnvironmentProvider
metadata: { name: private-desktop, scope: SCOPE_ORG }
spec:
  provider: org.jarvis/private-desktop
  kind: ENVIRONMENT_KIND_NAMESPACE
  ttl: 1800s
  budget: { max_concurrent: 1 }

# Needs Kubernetes 1.30 or later, and a Secret that you create. See docs/operating.md.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: tictactoe
spec:
  replicas: 3
  minReadySeconds: 5
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  selector:
    matchLabels: {app: tictactoe}
  template:
    metadata:
      labels: {app: tictactoe}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false # their variables would have the prefix of our settings
      terminationGracePeriodSeconds: 30
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app: tictactoe}
      containers:
        - name: tictactoe
          image: registry.example.com/tictactoe:VERSION # yours, from deploy/Dockerfile
          args: [serve]
          env:
            - name: TICTACTOE_DB
              valueFrom:
                secretKeyRef: {name: tictactoe, key: db}
            - name: TICTACTOE_NATS
              valueFrom:
                secretKeyRef: {name: tictactoe, key: nats}
            - {name: TICTACTOE_PUBLIC_URL, value: "https://games.example.com"}
            - {name: TICTACTOE_TRUSTED_PROXY, value: 10.0.0.0/8} # narrow it to your ingress
            - {name: TICTACTOE_METRICS_ADDR, value: ":8081"}
            - {name: TICTACTOE_LOG_FORMAT, value: json}
          ports:
            - {name: http, containerPort: 8080}
            - {name: metrics, containerPort: 8081}
          startupProbe: # leaves five minutes for a migration
            httpGet: {path: /healthz, port: http}
            periodSeconds: 2
            failureThreshold: 150
          livenessProbe: # not /readyz: a restart does not bring a database back
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 2
            timeoutSeconds: 4 # it waits 3 s for a commit
            failureThreshold: 2
          lifecycle:
            # A node stops accepting as soon as it gets SIGTERM, so the ingress
            # must have dropped it by then.
            preStop:
              sleep: {seconds: 10}
          resources:
            requests: {cpu: 500m, memory: 256Mi}
            limits: {memory: 2Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}

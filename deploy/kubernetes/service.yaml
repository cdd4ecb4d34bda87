# Point your ingress here. It must pass WebSockets, and needs no sticky sessions.
apiVersion: v1
kind: Service
metadata:
  name: tictactoe
spec:
  selector: {app: tictactoe}
  ports:
    - {name: http, port: 80, targetPort: http}

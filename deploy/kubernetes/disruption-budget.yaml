apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: tictactoe
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: tictactoe}

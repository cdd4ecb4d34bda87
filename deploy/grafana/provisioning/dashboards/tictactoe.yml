apiVersion: 1
providers:
  - name: tictactoe
    type: file
    options:
      path: /etc/grafana/dashboards

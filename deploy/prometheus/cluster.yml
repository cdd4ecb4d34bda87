# For cluster/compose.yaml.
global:
  scrape_interval: 5s
  evaluation_interval: 5s

rule_files:
  - alerts.yml

scrape_configs:
  - job_name: tictactoe
    static_configs:
      - targets: ["node1:8081", "node2:8081", "node3:8081"]

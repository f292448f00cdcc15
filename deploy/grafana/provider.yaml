apiVersion: 1
providers:
  - name: Keiro
    type: file
    options:
      path: /dashboards

apiVersion: 1
providers:
  - name: Proofload
    folder: Proofload
    type: file
    options:
      path: ${DASHBOARDS_FOLDER}

# Start its target with `proofload demo notes`, and run it with -JclientSecret=demo-secret.
proofload: 1
parameters:
  url: http://127.0.0.1:8085
  clientSecret:
load: {threadCount: 10, rampUpPeriod: 1, duration: 10}
data:
  - csv: notes.csv
http:
  base: ${url}
  oauth2:
    tokenUrl: /token
    clientId: load
    clientSecret: ${clientSecret}
steps:
  - name: Create note
    post: /notes
    json:
      title: ${title}
    expect:
      status: 201
    keep:
      id: $.id
  - name: Read note
    get: /notes/${id}
    expect:
      json:
        $.title: ${title}
  - think: 100ms
  - name: Delete note
    delete: /notes/${id}
    expect:
      status: 204

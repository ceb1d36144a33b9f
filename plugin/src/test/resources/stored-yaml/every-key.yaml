proofload: 1
name: Every key
description: A plan of format 1 with each key that is no element's field.
parameters:
  url: http://localhost:8080
  api: ${url}/v1
  secret:
  region: {default: north, description: Where the shop is}
http:
  base: ${api}
  headers: {X-Region: "${region}"}
vaadin: {host: localhost, port: 8080}
mqtt:
  - {connection: one, mqttUrl: "tcp://localhost:1883"}
  - {connection: two, mqttUrl: !fixed "tcp://localhost:1884"}
grpc: {target: "localhost:50051"}
elements:
  - {element: CookieManager, gui: CookiePanel, properties: {CookieManager.clearEachIteration: true}}
limits:
  - p95 < 500ms
  - "Add: p99 < 1s"
setUp:
  - {get: /ids, keep: {ids: "all $[*]"}}
groups:
  - name: Api
    load: {threadCount: 5, duration: 60, warmUp: 5, onError: continue}
    journeys:
      - name: Write
        weight: 1
        steps:
          - &add {name: Add, post: /items, json: {n: 1}, expect: {status: 201, json: {$.n: 1}}, comment: Kept}
          - {<<: *add, name: Add again, enabled: false}
          - {forEach: ids, as: id, steps: [delete: "/items/${id}"]}
      - name: Wait
        weight: 2
        steps:
          - {repeat: 2, steps: [think: 1s]}
          - {if: "${ids} size > 0", steps: [groovy: "vars.put('n', '1')"]}
          - {while: "${n} < 3", max: 3, atMax: continue, steps: [{mqtt-publish: a/b, connection: one}]}
          - {until: "${n} exists", max: 1, steps: [grpc-call: shop.Shop/Get]}
  - name: Screen
    steps:
      - open: login
      - log-in:
      - transaction: Save
        steps:
          - {type: Note, value: Hello, with: [vaadin-think: 500]}
          - {click: button "Save", then: [expect-notification: saved, {expect-value: Note, value: Hello}]}
tearDown:
  - delete: /items

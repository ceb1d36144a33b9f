proofload: 1
name: Steady rate
description: Searches arrive at a steady rate, however slowly they are answered.
parameters:
  url:
  expect:
load:
  shape: rate
  rate: 5
  threadCount: 20
  defaultDuration: 5
steps:
  - name: Search
    get: ${url}
    expect:
      text: ${expect}

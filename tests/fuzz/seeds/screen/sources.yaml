data:
  a: { mqtt: { url: "mqtts://u:p@localhost:8883", topic: a/+/#, availability: [a/+/LWT] }, stale_after: 30s, timestamp: "[-1].time" }
  b: { http: { url: "http://[::1]/x?y", headers: { Authorization: !secret token }, method: POST, body: { a: 1 } }, every: { minutes: 5 } }
  c: { file: absent.csv, decimal: ",", encoding: windows-1252, format: csv }
  d: { command: [absent, !literal "{{.A}}"], stream: true }
  f: { system: true }
fleet: { url: "mqtt://localhost", prefix: a/b, id: c, groups: [d], username: !env_var ABSENT me }
pages:
  - widgets:
      - { type: image, url: "http://localhost/a.jpg", every: 2s, query: { a: "{{ a.b }}" } }
      - { type: stat, value: "{{ f.cpu }}", window: 5min }

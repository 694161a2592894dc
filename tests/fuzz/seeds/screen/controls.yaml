variables:
  v: 71.5
  l: [1, 5, null, 2]
  r: [{ n: a, t: "2026-03-29T01:00", y: 2 }, { n: b, t: 1774744000, y: -4 }]
pages:
  - widgets:
      - { type: button, text: Go, active: true, on_tap: [{ confirm: Sure, pin: !secret pin, set: { v: 1 } }, { page: home, message: Done }] }
      - { type: switch, value: "{{ v }}", on_change: { publish: { url: "mqtt://localhost", topic: a/b, payload: "{{ value }}" } } }
      - { type: slider, value: 3, min: 1, max: 26, step: 0.5, on_change: { request: { url: "http://localhost", query: { a: 1 } }, timeout: 2s } }
      - { type: clock, style: analog, seconds: true, on_tap: { run: [absent, "{{ v }}"] } }
      - { type: qr, text: abc, caption: d }
      - { type: group, columns: 2, heights: [1, 2], widgets: [{ type: icon, icon: lock, repeat: "{{ l }}", as: x, if: "{{ x }}" }, { type: clock }] }

variables:
  v: 71.5
  l: [1, 5, null, 2]
  r: [{ n: a, t: "2026-03-29T01:00", y: 2 }, { n: b, t: 1774744000, y: -4 }]
pages:
  - widgets:
      - { type: stat, title: A, icon: bolt, value: "{{ v }}", unit: /h, values: "{{ l }}", trend: 2, better: higher, decimals: 1, caption: b, align: right }
      - { type: gauge, value: "{{ v | round(1) }}", min: -5, max: 120, thresholds: [{ above: 85, color: warning }, 100], span: 2 }
      - { type: bar, value: 93, thresholds: { below: 20 }, color: "#0a8", row_span: 2, card: false }
      - { type: status, value: on, states: { on: { color: good, text: Open }, off: bad } }

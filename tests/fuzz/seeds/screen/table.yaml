variables:
  v: 71.5
  l: [1, 5, null, 2]
  r: [{ n: a, t: "2026-03-29T01:00", y: 2 }, { n: b, t: 1774744000, y: -4 }]
pages:
  - widgets:
      - { type: table, rows: "{{ r }}", size: 14, page_every: 5s, columns: [n, { field: t, format: "%H:%M" }, { value: "{{ row.y }}", badge: true, decimals: 0 }] }
      - { type: text, text: "Bar {{ v }}", size: 20, weight: 700, valign: top }
      - { type: ticker, text: [a, b], speed: 90, direction: left }

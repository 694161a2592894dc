variables:
  v: 71.5
  l: [1, 5, null, 2]
  r: [{ n: a, t: "2026-03-29T01:00", y: 2 }, { n: b, t: 1774744000, y: -4 }]
pages:
  - widgets:
      - { type: chart, value: "{{ v }}", window: 1h, min: 0, max: 9, unit: C, thresholds: { above: 80, label: Limit } }
      - { type: chart, legend: true, series: [{ name: a, values: "{{ r }}", x: t, y: y, style: step }, { values: [[1, 2], [3, 4]], style: area }] }
      - { type: chart, style: bar, values: { Mon: 84, Tue: 96 } }

theme: { base: light, accent: "rgb(0, 170, 136)", radius: 6, gap: 12, margin: 16, padding: 18, zoom: 1, series: [teal] }
time_zone: Europe/Berlin
turn_every: 30s
transition: fade
reset_after: 1min
words: { cancel: Nein }
display: { brightness: 80, dim_after: 10s, sleep_during: [Mon-Fri 8am-5:30pm, 22:00-01:00], wake_if: "{{ now.second > 55 }}" }
pages:
  - { title: A, subtitle: b, corner: "{{ now.time }}", columns: 2, heights: [1, 2], key: F1, duration: 5s, widgets: [{ type: text, text: a, during: weekends }] }
  - { name: "p{{ index }}", repeat: [1, 2], show_if: "{{ item > 1 }}", widgets: [{ type: text, text: b }] }
alerts:
  - { if: true, for: 10s, level: warning, title: Hot, text: Very, dismiss: false, widgets: [{ type: bar, value: 1 }] }

variables: { v: 3 }
pages:
  - columns: 2
    widgets:
      - { type: button, text: Go, on_tap: [{ set: { v: "{{ v + 1 }}" } }, { message: Done, page: b }] }
      - { type: slider, value: "{{ v }}", max: 9, step: 2, on_change: { set: { v: "{{ value }}" } } }
      - { type: switch, value: "{{ v > 3 }}", on_change: { confirm: Sure, set: { v: 0 } } }
      - { type: table, rows: "{{ range(30) }}" }
  - { name: b, widgets: [{ type: button, on_tap: back }] }

# A bottling line. In a plant, `line` would be something like
#   { mqtt: { url: "mqtt://broker", topic: line/3 }, stale_after: 30s }
theme: dark
data:
  line: { file: factory/line.json }
  orders: { file: factory/orders.csv }
variables:
  station: Filler
  colors: { running: good, starved: warning, stopped: bad, next: accent, on hold: warning }
turn_every: 30s
reset_after: 1min

pages:
  - title: Bottling line 3
    subtitle: "{{ line.product }}  ·  {{ line.shift }} shift"
    corner: &time "{{ now | strftime('%H:%M') }}"
    columns: 4
    heights: [1.15, 2.6, 1.6]
    portrait_columns: 2
    portrait_heights: [1, 1, 1.75, 1.5, 1.6]
    widgets:
      - { type: stat, title: Rate, icon: speed, value: "{{ line.rate }}", unit: /min,
          values: "{{ line.rates }}", better: higher }
      - { type: bar, title: Shift target, icon: flag, value: "{{ line.made }}",
          max: "{{ line.target }}", unit: bottles, color: good }
      - { type: stat, title: Rejects, icon: block, value: "{{ line.rejects }}", unit: "%",
          values: "{{ line.reject_rates }}", better: lower, color: purple }
      - { type: stat, title: Next changeover, icon: schedule, value: "{{ line.changeover }}", unit: min }
      - type: model
        file: factory/line.glb
        span: 3
        eye: [0.22, 0.46, 1.3]
        target: [0, 0.092, 0]
        fov: 16.8
        nodes:
          Filler: { on_tap: &open { set: { station: "{{ value }}" }, page: station } }
          Capper: { on_tap: *open }
          Labeller: { on_tap: *open }
          Packer: { on_tap: *open }
          Filler lamp: &filler { color: "{{ colors[line.stations.Filler.state] }}" }
          Capper lamp: &capper { color: "{{ colors[line.stations.Capper.state] }}" }
          Labeller lamp:
            <<: &labeller { color: "{{ colors[line.stations.Labeller.state] }}" }
            label: "{{ line.stations.Labeller.note }}"
          Packer lamp: &packer { color: "{{ colors[line.stations.Packer.state] }}" }
          Filler mat: *filler
          Capper mat: *capper
          Labeller mat: *labeller
          Packer mat: *packer
      - { type: gauge, title: Effectiveness, value: "{{ line.oee }}", unit: "%",
          color: good, thresholds: { below: 60 } }
      - type: group
        columns: 1
        widgets:
          - type: status
            repeat: "{{ line.stations }}"
            title: "{{ key }}"
            value: "{{ item.state }}"
            color: "{{ colors[item.state] }}"
            on_tap: { set: { station: "{{ key }}" }, page: station }
      - { type: chart, title: Bottles an hour, span: 3, style: bar, values: "{{ line.hours }}",
          x: hour, y: made }

  - title: Orders
    corner: *time
    columns: 4
    heights: [1, 1, 1, 1.3]
    portrait_columns: 3
    portrait_heights: [1, 1, 1, 0.8, 2.6]
    widgets:
      - type: table
        span: 3
        row_span: 3
        rows: "{{ orders }}"
        columns:
          - { field: Order, color: muted }
          - Product
          - { title: Bottles, value: "{{ '{:,}'.format(row.Bottles | int) }}", align: right }
          - Due
          - { field: State, badge: true, color: "{{ colors[value | lower] | default('muted') }}" }
      - { type: stat, title: Orders, icon: receipt, value: "{{ orders | length }}" }
      - { type: stat, title: On hold, icon: pause, color: warning,
          value: "{{ orders | selectattr('State', 'eq', 'On hold') | length }}" }
      - { type: stat, title: Work left, icon: timer, unit: h, decimals: 0,
          value: "{{ ((orders | sum(attribute='Bottles')) - line.made) / line.rate / 60 }}" }
      - { type: chart, title: Bottles by order, span: 4, style: bar, values: "{{ orders }}",
          x: Order, y: Bottles, color: teal }

  - name: station
    title: "{{ station }}"
    subtitle: "{{ line.stations[station].note }}"
    hidden: true
    columns: 3
    heights: [2.6, 1]
    portrait_columns: 2
    widgets:
      - { type: gauge, title: Rate, value: "{{ line.stations[station].rate }}", max: 300,
          unit: /min, thresholds: { below: 100, color: warning } }
      - { type: gauge, title: Motor, value: "{{ line.stations[station].motor }}", unit: °C,
          color: teal, thresholds: { above: 80 } }
      - { type: gauge, title: Supplies, value: "{{ line.stations[station].supplies }}", unit: "%",
          color: purple, thresholds: { below: 15, color: warning } }
      - { type: status, title: State, value: "{{ line.stations[station].state }}",
          color: "{{ colors[line.stations[station].state] }}" }
      - type: button
        span: 2
        text: Call maintenance
        icon: build
        # A real one would also publish: { topic: line/3/call, payload: "{{ station }}" }
        on_tap: { confirm: "Call maintenance to the {{ station | lower }}?", pin: 1234,
                  message: "This is an example: nobody was called" }

alerts:
  - repeat: "{{ line.stations }}"
    if: "{{ item.state == 'stopped' }}"
    title: "{{ key }} has stopped"
    text: "{{ item.note }}"

# A bottling line. In a plant, `line` would be something like
#   { mqtt: { url: "mqtt://broker", topic: line/3 }, stale_after: 30s }
theme: dark
data:
  line: { file: factory/line.json }
  orders: { file: factory/orders.csv }
variables:
  station: Filler
  colors: { running: good, starved: warning, stopped: bad }
turn_every: 30s
reset_after: 1min

pages:
  - title: Bottling line 3
    subtitle: "{{ line.product }}  ·  {{ line.shift }} shift"
    corner: &time "{{ now | strftime('%H:%M') }}"
    columns: 4
    heights: [1, 2.6, 1.5]
    widgets:
      - { type: stat, title: Rate, icon: speed, value: "{{ line.rate }}", unit: /min,
          values: "{{ line.rates }}", better: higher }
      - { type: bar, title: Shift target, icon: flag, value: "{{ line.made }}",
          max: "{{ line.target }}", unit: bottles, color: good }
      - { type: stat, title: Rejects, icon: block, value: "{{ line.rejects }}", unit: "%",
          values: "{{ line.reject_rates }}", better: lower, color: pink }
      - { type: stat, title: Next changeover, icon: schedule, value: "{{ line.changeover }}", unit: min }
      - type: model
        file: factory/line.glb
        span: 3
        eye: [0.22, 0.46, 1.3]
        target: [0, 0.1, 0]
        fov: 16.5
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
      - { type: chart, title: Bottles an hour, span: 3, style: bar, values: "{{ line.hours }}",
          x: hour, y: made }
      - type: group
        columns: 1
        widgets:
          - type: status
            repeat: "{{ line.stations }}"
            title: "{{ key }}"
            value: "{{ item.state }}"
            color: "{{ colors[item.state] }}"
            on_tap: { set: { station: "{{ key }}" }, page: station }

  - title: Orders
    corner: *time
    widgets:
      - { type: table, rows: "{{ orders }}" }

  - name: station
    title: "{{ station }}"
    subtitle: "{{ line.stations[station].note }}"
    hidden: true
    columns: 3
    widgets:
      - { type: gauge, title: Rate, value: "{{ line.stations[station].rate }}", max: 300, unit: /min }
      - { type: gauge, title: Motor, value: "{{ line.stations[station].motor }}", unit: °C,
          thresholds: { above: 80 } }
      - { type: gauge, title: Supplies, value: "{{ line.stations[station].supplies }}", unit: "%",
          thresholds: { below: 15, color: warning } }
      - { type: status, title: State, value: "{{ line.stations[station].state }}", span: 2,
          color: "{{ colors[line.stations[station].state] }}" }
      - type: button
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

# The reference dashboard, as a screen file. What a line on stdin leaves out stays as at step 0.
theme:
  font: DejaVu Sans
  background: "#0e131b"
  card: "#18202c"
  border: "#2a3547"
  track: "#2a3547"
  text: "#e8edf4"
  muted: "#8b98ab"
  radius: 12
  padding: 16
data:
  live: { stdin: true, stale_after: never }
  first: { file: first.json }
variables:
  accents: ["#4cc2ff", "#3ddc97", "#ffb454", "#ff6b8b"]
pages:
  - title: Plant overview
    corner: "{{ live.clock | default('12:00:00') }}"
    columns: 12
    heights: [92, 92, 188, 232]
    widgets:
      - type: bar
        repeat: { Power: kW, Voltage: V, Current: A, Flow: L/min, Pressure: kPa, Boiler: °C,
                  Output: pcs/h, Torque: Nm, Spindle: rpm, Air: m³/h, CO₂: ppm, Tank: L }
        span: 2
        title: "{{ key }}"
        unit: "{{ item }}"
        value: "{{ 10 * (live.values[index] | default(first.values[index])) }}"
        max: 1000
        decimals: 1
        color: "{{ accents[index % 4] }}"
      - type: gauge
        repeat: [Load, Efficiency, Humidity, Battery]
        span: 3
        title: "{{ item }}"
        unit: "%"
        value: "{{ live.values[12 + index] | default(first.values[12 + index]) }}"
        decimals: 1
        color: "{{ accents[index] }}"
      - type: chart
        repeat: [Throughput, Temperature]
        span: 6
        title: "{{ item }}"
        values: "{{ live.series[index] | default(first.series[index]) }}"
        style: line
        min: 0
        max: 100
        decimals: 1
        color: "{{ accents[2 * index] }}"

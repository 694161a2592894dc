# A panel for the hall. With Home Assistant, a source would be something like
#   { http: { url: "http://homeassistant.local:8123/api/states/sensor.outside",
#             headers: { Authorization: !secret token } }, every: 30s }
# and a switch would make a `request` where it now sets a variable.
theme: light
data:
  home: { file: home/home.json }
variables: { living: true, kitchen: true, bedroom: false, heating: 21 }
display:
  dim_during: 21:00-07:00
  sleep_during: 23:30-06:00
  wake_if: "{{ home.motion }}"

pages:
  - name: home
    title: "Good {{ 'morning' if now.hour < 12 else 'afternoon' if now.hour < 18 else 'evening' }}"
    subtitle: "{{ home.outside.summary }}"
    corner: "{{ now | strftime('%H:%M') }}"
    columns: 4
    heights: [1.05, 1.9, 1.1, 0.9]
    portrait_columns: 2
    portrait_heights: [1.35, 1.35, 1.35, 1.05, 2, 1.2, 0.85, 0.85]
    widgets:
      - type: model
        file: home/flat.glb
        span: 2
        row_span: 3
        eye: [0.75, 1.0, 1.0]
        target: [0, 0, 0]
        fov: 23.5
        nodes:
          Living room:
            color: "{{ '#ffe2ae' if living else '#c9d1de' }}"
            label: "{{ home.rooms['Living room'].temperature }}°"
            on_tap: { set: { living: "{{ not living }}" } }
          Kitchen:
            color: "{{ '#ffe2ae' if kitchen else '#c9d1de' }}"
            label: "{{ home.rooms.Kitchen.temperature }}°"
            on_tap: { set: { kitchen: "{{ not kitchen }}" } }
          Bedroom:
            color: "{{ '#ffe2ae' if bedroom else '#c9d1de' }}"
            label: "{{ home.rooms.Bedroom.temperature }}°"
            on_tap: { set: { bedroom: "{{ not bedroom }}" } }
          Study: { color: "#c9d1de" }
          Bathroom: { color: "{{ 'bad' if home.leak else '#c9d1de' }}" }
          Living room lamp: { color: "{{ '#ffc247' if living else 'white' }}" }
          Kitchen lamp: { color: "{{ '#ffc247' if kitchen else 'white' }}" }
          Bedroom lamp: { color: "{{ '#ffc247' if bedroom else 'white' }}" }
      - { type: stat, title: Outside, icon: wb_sunny, value: "{{ home.outside.temperature }}", unit: °C }
      - { type: bar, title: Battery, icon: battery_charging_full, value: "{{ home.battery }}",
          unit: "%", color: good }
      - type: chart
        title: Power yesterday
        span: 2
        unit: kW
        series:
          - { name: Solar, values: "{{ home.power }}", x: hour, y: solar, color: amber, style: area }
          - { name: Used, values: "{{ home.power }}", x: hour, y: used, color: blue, style: line }
      - { type: slider, title: Heating, icon: thermostat, span: 2, value: "{{ heating }}", unit: °C,
          min: 16, max: 26, step: 0.5, color: orange, on_change: { set: { heating: "{{ value }}" } } }
      - { type: switch, title: Living room, icon: weekend, value: "{{ living }}",
          on_change: { set: { living: "{{ value }}" } } }
      - { type: switch, title: Kitchen, icon: restaurant, value: "{{ kitchen }}",
          on_change: { set: { kitchen: "{{ value }}" } } }
      - { type: switch, title: Bedroom, icon: bed, value: "{{ bedroom }}",
          on_change: { set: { bedroom: "{{ value }}" } } }
      - type: button
        text: Good night
        icon: bedtime
        on_tap:
          confirm: Turn all the lights off?
          set: { living: false, kitchen: false, bedroom: false, heating: 17 }

alerts:
  - { if: "{{ home.leak }}", title: Water in the bathroom, icon: water_drop,
      text: The stopcock is under the kitchen sink. }

variables: { v: 0.5 }
pages:
  - widgets:
      - type: model
        file: model.gltf
        turn: 20
        zoom: 0.9
        spin: true
        ease: 1s
        shadow: false
        nodes:
          Valve: { color: good, translate: [1, 0, 2], scale: "{{ v }}", label: "a {{ v }}", on_tap: { set: { v: 3 } } }
          Pump: { spin: 12, axis: x, rotate: 30, label: Pump, visible: "{{ v < 2 }}" }

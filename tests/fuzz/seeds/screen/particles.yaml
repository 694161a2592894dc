pages:
  - widgets:
      - type: model
        file: model.gltf
        eye: [1, 2, 3]
        fov: 30
        nodes:
          Valve: { particles: { preset: steam, rate: 5, life: 2s, size: [1, 2], velocity: [0, 1, 0], gravity: [0, -1, 0], radius: 1, offset: [1, 0, 0] } }
          Pump: { particles: { preset: flow, rate: 3, speed: -1, mesh: Valve, path: [[0, 0, 0], [1, 1, 0], [2, 0, 1]] } }

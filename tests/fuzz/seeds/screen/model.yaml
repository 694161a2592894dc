pages:
  - widgets:
      - { type: model, file: model.gltf, up: z, eye: [1, 2, 3], target: [0, 0, 0], fov: 30, environment: none, nodes: { Valve: { color: red, rotate: [0, 9, 0], label: a, particles: { preset: sparks, speed: 2 } } } }
      - { type: image, file: dot.svg, fit: cover }
      - { type: slideshow, folder: ., every: 20s, fade: 1s }

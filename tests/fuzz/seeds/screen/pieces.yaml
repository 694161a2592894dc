substitutions: !include names.yaml
.base: &base { type: gauge, max: 100 }
pieces:
  oven:
    parameters: { n: , top: 250 }
    body: { <<: *base, title: "$name ${n}", value: "{{ ${top} }}", max: "${limit}" }
pages:
  - title: >
      Folded
    widgets:
      - { use: oven, with: { n: A }, span: 2 }
      - !include { file: part.yaml, vars: { name: B } }

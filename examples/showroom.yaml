# A product that visitors turn, recolour and read about, in two languages.
theme: { base: dark, background: "#15130f", accent: "#e2b877", margin: 28, radius: 18 }
data:
  kettle: { file: showroom/kettle.json }
variables: { language: en, finish: 0 }
reset_after: 45s
display: { sleep_during: [20:30-08:30, Sun] }

pages:
  - columns: 2
    portrait_columns: 1
    portrait_heights: [2, 3]
    widgets:
      - type: model
        file: showroom/kettle.glb
        card: false
        zoom: 1.05
        spin: true
        ease: 400ms
        nodes:
          Body: { color: "{{ kettle.finishes[finish].color }}" }
      - type: group
        card: false
        columns: 12
        heights: [0.6, 0.95, 1.05, 1.4, 1.2, 1.7]
        widgets:
          - { type: text, span: 9, card: false, text: "{{ kettle[language].kicker }}", size: 18,
              weight: 600, color: accent }
          - { type: button, span: 3, text: "{{ kettle[language].other }}", color: muted,
              on_tap: { set: { language: "{{ 'de' if language == 'en' else 'en' }}" } } }
          - { type: text, span: 12, card: false, text: "{{ kettle[language].title }}", size: 42,
              weight: 600, valign: bottom }
          - { type: text, span: 12, card: false, text: "{{ kettle[language].story }}", size: 19,
              color: muted, valign: top }
          - type: button
            repeat: "{{ kettle.finishes }}"
            span: 3
            icon: "{{ 'check_circle' if index == finish else 'lens' }}"
            text: "{{ item.name[language] }}"
            color: "{{ item.color }}"
            active: "{{ index == finish }}"
            on_tap: { set: { finish: "{{ index }}" } }
          - type: stat
            repeat: { capacity: [900, ml], boil: [3, min], accuracy: [±1, °C] }
            span: 4
            card: true
            title: "{{ kettle[language][key] }}"
            value: "{{ item[0] }}"
            unit: "{{ item[1] }}"
          - { type: stat, span: 8, card: true, title: "{{ kettle[language].buy }}",
              value: "{{ kettle.price }}", unit: €, color: accent }
          - { type: qr, span: 4, card: true,
              text: "https://example.com/{{ kettle.finishes[finish].id }}" }

# This machine's own figures. It needs no broker and no network.
theme: dark
data:
  machine: { system: true, every: 1s }
pages:
  - name: now
    title: "{{ machine.hostname }}"
    subtitle: "{{ machine.cores }} core{{ 's' if machine.cores > 1 }}, up {{ machine.uptime | duration }}"
    corner: &date "{{ now | strftime('%A %-d %B') }}"
    duration: 40s
    columns: 5
    portrait_columns: 3
    heights: [1.15, 1.2, 0.8]
    widgets:
      - type: model
        file: demo.glb
        span: 2
        row_span: 3
        nodes:
          Globe: { rotate: "{{ now.second * 6 }}" }
          Sun:
            scale: "{{ 1 + machine.cpu / 200 }}"
            color: "{{ 'bad' if machine.cpu > 90 else 'transparent' }}"
            label: "CPU {{ machine.cpu | round }} %"
          Knop:
            color: "{{ 'bad' if machine.disk > 90 else 'transparent' }}"
            label: "Disk {{ machine.disk | round }} %"
      - type: gauge
        repeat: { cpu: [Processor, blue], memory: [Memory, purple], disk: [Disk, teal] }
        title: "{{ item[0] }}"
        color: "{{ item[1] }}"
        value: "{{ machine[key] }}"
        unit: "%"
        decimals: 0
        thresholds: { above: 90 }
      - type: chart
        title: Load average
        span: 2
        style: bar
        color: blue
        legend: false
        values:
          15 min: "{{ machine.load_15 }}"
          5 min: "{{ machine.load_5 }}"
          1 min: "{{ machine.load }}"
      - { type: clock, style: analog, date: false, card: true }
      - { type: stat, title: Free space, icon: storage, unit: GB, decimals: 1,
          value: "{{ (machine.disk_total - machine.disk_used) / 1e9 }}" }
      - type: stat
        repeat: { network_in: [Received, south], network_out: [Sent, north] }
        title: "{{ item[0] }}"
        icon: "{{ item[1] }}"
        value: "{{ machine[key] / 1000 }}"
        unit: kB/s
        decimals: 1

  # Its charts fill while the first page is on show.
  - title: The last two minutes
    corner: *date
    duration: 15s
    columns: 1
    widgets:
      - type: chart
        title: In use
        window: 2min
        unit: "%"
        decimals: 0
        min: 0
        max: 100
        series:
          - { name: Processor, value: "{{ machine.cpu }}", color: blue, style: area }
          - { name: Memory, value: "{{ machine.memory }}", color: purple }
      - type: chart
        title: Network
        window: 2min
        unit: kB/s
        decimals: 1
        min: 0
        series:
          - { name: Received, value: "{{ machine.network_in / 1000 }}", color: teal, style: area }
          - { name: Sent, value: "{{ machine.network_out / 1000 }}", color: amber }

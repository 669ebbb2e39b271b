description: A line of text for five robots, in mm/s (Sysmic Robotics, VSSS-Software)
range: 1500
full_speed: 1.5
frame:
  - robots: [0, 1, 2, 3, 4]
    separator: ","
    each:
      - {value: left, as: decimal}
      - {text: ","}
      - {value: right, as: decimal}
  - {text: "\n"}

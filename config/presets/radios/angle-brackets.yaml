description: Linear and angular speed of each robot, as text (Project Neon, NeonFC)
values: linear-angular
# Scale and signs are the lab's. These suit m/s and rad/s, with wheels 75 mm apart that reach 1.5 m/s.
range: [1.5, 40]
limit: 10000
frame:
  - {text: "<"}
  - separator: ","
    each:
      - {value: id, as: decimal}
      - {text: ","}
      - {value: linear, as: decimal, decimals: 4, min_decimals: 0}
      - {text: ","}
      - {value: angular, as: decimal, decimals: 4, min_decimals: 0}
  - {text: ">"}

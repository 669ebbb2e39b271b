description: A Bluetooth port for each robot; direction bits, then magnitudes (Ararabots, vsss)
range: 255
frame:
  - {constant: 0, as: uint6}
  - {value: left_direction, as: uint1, codes: {forward: 0, backward: 1}}
  - {value: right_direction, as: uint1, codes: {forward: 0, backward: 1}}
  - {value: left, part: magnitude, as: uint8}
  - {value: right, part: magnitude, as: uint8}

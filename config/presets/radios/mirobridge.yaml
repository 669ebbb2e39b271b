description: The native format, with a sequence number, a CRC and telemetry; radio/firmware speaks it
baud: 115200
timeout: 0.2
range: 1000
# No zero is left inside a frame, so a robot is in step again from the next one, whatever came before.
escape: {method: cobs, before: 0x00}
frame:
  - {constant: 0, as: uint1}  # a command
  - {value: team, as: uint1, codes: {blue: 0, yellow: 1}}
  - {value: count, as: uint6}
  - {value: sequence}
  - each:
      - {value: id}
      - {value: left, as: int12be}
      - {value: right, as: int12be}
  - {value: checksum, method: crc-16-ccitt-false, as: uint16be}
telemetry:
  - {constant: 1, as: uint1}  # a report
  - {value: team, as: uint1, codes: {blue: 0, yellow: 1}}
  - {constant: 0, as: uint6}
  - {value: id}
  - {value: battery, as: uint16be, scale: 1000}
  - {value: left, as: int12be}
  - {value: right, as: int12be}
  - {value: lost_frames}
  - {value: checksum, method: crc-16-ccitt-false, as: uint16be}

# Three a side, one webcam, and one USB radio for the team.
version: 1
field: mirosot-small
team: blue
side: left

camera:
  source: /dev/video0
  height: 2.0
  exposure: 0.004
  mains: 50

radio:
  port: usb:0403:6001   # as `mirobridge ports` prints it, so that it is found again after a replug
  format: team-int8

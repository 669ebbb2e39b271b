# Five a side, with both teams driven from one computer:
#   mirobridge run practice-match.yaml --mode real --strategy default --opponent chaser
version: 1
field: mirosot-middle

camera:
  source: /dev/video0
  size: [1280, 720]
  pixel_format: mjpeg

radio:
  port: /dev/ttyUSB0
  format: mirobridge

opponent_radio:
  port: /dev/ttyUSB1
  format: csv-line

control:
  top_speed: 1.0

# One mBot on a USB cable, with no camera. See docs/how-to/mbot.md.
scene: track
radio:
  format: mbot
  port: /dev/ttyUSB0

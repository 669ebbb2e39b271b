# A Bluetooth port for each robot. The spare, on address 3, has come on under top 2.
version: 1
field: mirosot-small
team: yellow
side: right

camera:
  source: /dev/video0

radio:
  format: direction-byte
  reset_wait: 0
  ports: {0: /dev/rfcomm0, 1: /dev/rfcomm1, 3: /dev/rfcomm3}
  roster: {2: 3}

# Your lab. mirobridge never rewrites this file: what `calibrate` measures goes in a file beside it.
# Any key can be set for one run, as in `--set radio.port=/dev/ttyUSB1`. Units are metres and seconds.
version: 1

field: {field}
team: blue   # the colour of your robots' tops: blue or yellow
side: left   # the goal that you defend, as the camera sees it: left or right

camera:
  source: {source}
  # height: 2.0          # from the floor to the lens, by tape measure
  # size: [640, 480]     # the rest is for /dev/video cameras; what is not given is locked as it is found
  # rate: 60
  # exposure: 0.004
  # white_balance: 4500  # kelvin
  # mains: 50            # hertz, against flicker

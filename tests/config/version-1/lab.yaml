# A lab file of version 1, with every key. It stands for those that users have, so never change it.
version: 1
field: mirosot-small
team: yellow
side: right
camera:
  source: /dev/video2
  clock: wall
  size: [800, 600]
  rate: 50
  pixel_format: mjpeg
  exposure: 0.004
  gain: 12
  white_balance: 4500
  focus: 30
  mains: 50
  height: 2.03
  intrinsics: lens.yaml
  part: left
more_cameras:
  - {source: right.y4m, part: right}
radio:
  port: usb:0403:6001
  format: team-int8
  baud: 57600
  reset_wait: 1.5
  roster: {0: 4}
opponent_radio:
  ports: {0: /dev/rfcomm0, 1: "udp://127.0.0.1:4210"}
  format:
    range: 100
    frame: [0xFF, {value: left, as: int8}, {value: right, as: int8}, {value: checksum, method: xor}]
control: {gentle: false, top_speed: 1.2, predict: false}
mixed: {real: [1, 2]}
programs: {python: python3, compiler: clang++, flags: [-O1], deadline: 0.01, patience: 3}
simurosot: {top_speed: 1.1, top_spin: 20, rate: 30, side: right}
network:
  reach: lan
  silence: 0.5
  lockstep: true
  referee: outside
  simulator: firasim
  fira: {vision: "127.0.0.1:1001", commands: "127.0.0.1:1002", wheel_radius: 0.025}
  firasim: {vision: "127.0.0.1:1003", commands: "127.0.0.1:1004", wheel_radius: 0.03}
  calls: 127.0.0.1:1005
  placements: 127.0.0.1:1006
  simurosot: 127.0.0.1:1007
  ssl_vision: 127.0.0.1:1008
recording: {folder: games, keep: 500, video: true}
scene:
  robots: [{at: [-0.5, 0], heading: 90}]
  obstacles: [{disc: [0, 0], radius: 0.1}]
  goals: [{at: [0.5, 0], radius: 0.2}]

# The tops of Very Small Size matches: the team's colour in front, and two quarters that give the number.
# The numbers are those of robocin/vss-vision. The shades and the gaps between patches are ours.
version: 1
size: 0.075
background: black
colours:  # red, green, blue
  black: [15, 15, 15]
  blue: [20, 70, 230]
  yellow: [250, 225, 20]
  red: [215, 20, 35]
  green: [20, 185, 60]
  pink: [245, 80, 215]
  cyan: [60, 220, 235]

# Metres from the centre, with x ahead and y to the left: [least x, least y, most x, most y].
team_patch: [0.0025, -0.0325, 0.0325, 0.0325]
number_patches:
  - [-0.0325, 0.0025, -0.0025, 0.0325]    # rear left
  - [-0.0325, -0.0325, -0.0025, -0.0025]  # rear right

# The colours of the number patches, from robot 0 on.
numbers:
  - [red, green]
  - [red, pink]
  - [red, cyan]
  - [green, red]
  - [green, pink]
  - [green, cyan]
  - [pink, red]
  - [pink, green]
  - [pink, cyan]
  - [cyan, red]
  - [cyan, green]
  - [cyan, pink]

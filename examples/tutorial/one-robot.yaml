field: mirosot-small
robots:
  - {at: [-0.4, -0.3]}

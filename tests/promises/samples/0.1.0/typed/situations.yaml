version: 1
situations:
  - setting: Two cooks plan a wedding menu.
    roles:
      - {part: the head cook, goal: Keep fish off the menu.}
      - {part: the new cook, goal: Get your own fish dish served.}

map: ["0.g.b", "1...r"]
goals: [{pair: [green, blue]}, {pair: [green, red]}]
limit: 12

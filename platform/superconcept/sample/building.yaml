# A synthetic, model-written ontology for the demo. It lacks some things that repairs.csv names.
concepts:
  - name: water fitting
  - {name: tap, synonyms: [faucet], broader: water fitting}
  - {name: toilet, synonyms: [lavatory], broader: water fitting}
  - {name: sink, broader: water fitting}
  - {name: shower, broader: water fitting}
  - {name: drain, broader: water fitting}
  - {name: cistern, broader: water fitting}
  - {name: bath, broader: water fitting}
  - {name: basin, broader: water fitting}
  - {name: pipe, broader: water fitting}
  - {name: overflow pipe, broader: pipe}
  - {name: waste pipe, broader: pipe}

  - name: heating appliance
  - {name: boiler, broader: heating appliance}
  - {name: radiator, broader: heating appliance}
  - {name: thermostat, broader: heating appliance}
  - {name: hot water tank, broader: heating appliance}
  - {name: flue, broader: heating appliance}
  - {name: heater, broader: heating appliance}
  - {name: gas fire, broader: heating appliance}
  - {name: heat pump, broader: heating appliance}
  - {name: storage heater, broader: heater}

  - name: electrical fitting
  - {name: socket, broader: electrical fitting}
  - {name: light switch, broader: electrical fitting}
  - {name: fuse, broader: electrical fitting}
  - {name: smoke alarm, broader: electrical fitting}
  - {name: ceiling light, broader: electrical fitting}
  - {name: doorbell, broader: electrical fitting}
  - {name: extractor fan, broader: electrical fitting}
  - {name: cable, broader: electrical fitting}

  - name: woodwork
  - {name: door, broader: woodwork}
  - {name: window, broader: woodwork}
  - {name: lock, broader: woodwork}
  - {name: hinge, broader: woodwork}
  - {name: floorboard, broader: woodwork}
  - {name: cupboard, broader: woodwork}
  - {name: handrail, broader: woodwork}
  - {name: letterbox, broader: woodwork}
  - {name: front door, broader: door}

  - name: pest
  - {name: rodent, broader: pest}
  - {name: insect, broader: pest}
  - {name: pigeon, broader: pest}
  - {name: mouse, broader: rodent}
  - {name: rat, broader: rodent}
  - {name: wasp, broader: insect}
  - {name: ant, broader: insect}
  - {name: cockroach, broader: insect}
  - {name: moth, broader: insect}
  - {name: flea, broader: insect}

  - name: room
  - {name: kitchen, broader: room}
  - {name: bathroom, broader: room}
  - {name: hall, broader: room}
  - {name: bedroom, broader: room}
  - {name: living room, broader: room}
  - {name: cellar, broader: room}
  - {name: loft, broader: room}

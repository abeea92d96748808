# Reuters-21578's category nat-gas. Model-written by the procedure in section 5.2 of Ankolekar, Seo and Sycara:
# words were picked for their meaning from an alphabetical list of the words in the category's
# ModLewis training documents, with no counts or scores at hand.
concepts:
  - name: natural gas
    broader: [hydrocarbon, fuel]
  - name: methane
    broader: [hydrocarbon]
    related: [natural gas]
  - name: LNG
    synonyms: [liquefied]
    broader: [natural gas]
  - name: pipeline
    synonyms: [pipelines]
    related: [natural gas]
  - name: cubic feet
    related: [natural gas]
  - name: wellhead
    related: [natural gas, wells]
  - name: wells
    related: [natural gas]
  - name: reserves
    related: [natural gas]
  - name: condensate
    broader: [hydrocarbon]
    related: [natural gas]
  - name: field
    synonyms: [fields]
    related: [natural gas, reserves]
  - name: hydrocarbon
    synonyms: [hydrocarbons]
  - name: fuel
    related: [energy]
  - name: energy
    related: [natural gas]
  - name: producer
    synonyms: [producers]
    related: [natural gas]
  - name: utility
    synonyms: [utilities]
    related: [natural gas]
  - name: MCF
    broader: [cubic feet]
  - name: BCF
    broader: [cubic feet]
  - name: BTU
    related: [energy]
  - name: propane
    broader: [hydrocarbon, fuel]
    related: [LPG]
  - name: butane
    broader: [hydrocarbon, fuel]
    related: [LPG]
  - name: LPG
    broader: [fuel]
  - name: petroleum
    synonyms: [oil, crude]
    broader: [hydrocarbon, fuel]
  - name: coal
    broader: [fuel]
  - name: methanol
    related: [methane]
  - name: petrochemical
    synonyms: [feedstock]
    related: [hydrocarbon]
  - name: exploration
    synonyms: [exploratory]
    related: [reserves]
  - name: drilling
    synonyms: [drilled]
    related: [wells]
  - name: rig
    synonyms: [rigs]
    related: [drilling]
  - name: discovery
    synonyms: [discoveries]
    related: [exploration]
  - name: seismic
    related: [exploration]
  - name: geological
    related: [exploration]
  - name: basin
    related: [field]
  - name: sandstone
    related: [basin]
  - name: offshore
    related: [field]
  - name: onshore
    related: [field]
  - name: platform
    related: [offshore]
  - name: flow
    synonyms: [flowed]
    related: [wells]
  - name: choke
    related: [wellhead]
  - name: transmission
    related: [pipeline]
  - name: interstate
    related: [pipeline]
  - name: FERC
    related: [interstate]
  - name: storage
    related: [utility]
  - name: heating
    related: [fuel]
  - name: Transco
    broader: [pipeline]
  - name: Sonatrach
    broader: [producer]
    related: [Algeria]
  - name: Algeria
    synonyms: [Algerian]
    broader: [producer]
    related: [LNG]
  - name: Saudi Arabia
    broader: [producer]
  - name: Texas
    broader: [producer]
  - name: Louisiana
    broader: [producer]
  - name: Oklahoma
    broader: [producer]

# Reuters-21578's category copper. Model-written by the procedure in section 5.2 of Ankolekar, Seo and Sycara:
# words were picked for their meaning from an alphabetical list of the words in the category's
# ModLewis training documents, with no counts or scores at hand.
concepts:
  - name: copper
    broader: [metal, commodity]
  - name: cathode
    synonyms: [cathodes]
    related: [copper, electrolytic]
  - name: ore
    synonyms: [ores]
    broader: [mineral]
    related: [copper]
  - name: mine
    synonyms: [mines, mining]
    related: [copper, ore]
  - name: smelter
    synonyms: [smelting]
    related: [copper, concentrate]
  - name: refinery
    synonyms: [refining, refined]
    related: [copper, cathode]
  - name: concentrate
    related: [copper, ore]
  - name: wirebar
    synonyms: [wirebars]
    related: [copper, wire]
  - name: wire
    related: [copper]
  - name: rod
    related: [copper, wire]
  - name: brass
    broader: [alloy]
    related: [copper, zinc]
  - name: scrap
    related: [copper]
  - name: metal
    synonyms: [metals]
  - name: commodity
  - name: producer
    synonyms: [producers]
    related: [copper]
  - name: electrolytic
    related: [refinery]
  - name: alloy
    broader: [metal]
  - name: zinc
    broader: [metal]
  - name: lead
    broader: [metal]
  - name: nickel
    broader: [metal]
  - name: aluminium
    broader: [metal]
  - name: cobalt
    broader: [metal]
  - name: silver
    broader: [metal]
  - name: gold
    broader: [metal]
  - name: mineral
    synonyms: [minerals]
  - name: sulphide
    broader: [mineral]
    related: [ore]
  - name: deposit
    synonyms: [deposits]
    related: [ore]
  - name: grade
    related: [ore]
  - name: vein
    related: [deposit]
  - name: assays
    synonyms: [assayed]
    related: [grade]
  - name: miner
    synonyms: [miners, copperworkers]
    related: [mine]
  - name: underground
    related: [mine]
  - name: stopes
    related: [underground]
  - name: exploration
    synonyms: [drilling]
    related: [deposit]
  - name: mill
    related: [concentrate]
  - name: metallurgical
    related: [smelter]
  - name: fabricator
    related: [rod, tube]
  - name: tube
    related: [brass]
  - name: Chile
    synonyms: [Chilean]
    broader: [producer]
  - name: Zambia
    synonyms: [Zambian]
    broader: [producer]
  - name: Peru
    synonyms: [Peruvian]
    broader: [producer]
  - name: Codelco
    broader: [producer]
    related: [Chile]
  - name: ZCCM
    broader: [producer]
    related: [Zambia]
  - name: Asarco
    broader: [producer]
  - name: Phelps Dodge
    broader: [producer]
  - name: Noranda
    broader: [producer]
  - name: Magma
    broader: [producer]
  - name: Chuquicamata
    broader: [mine]
    related: [Codelco]
  - name: LME
    related: [metal]
  - name: Comex
    related: [commodity]

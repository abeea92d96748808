# Reuters-21578's category cotton. Model-written by the procedure in section 5.2 of Ankolekar, Seo and Sycara:
# words were picked for their meaning from an alphabetical list of the words in the category's
# ModLewis training documents, with no counts or scores at hand.
concepts:
  - name: cotton
    broader: [crop, commodity, fiber]
  - name: bales
    related: [cotton]
  - name: upland
    broader: [cotton]
  - name: pima
    broader: [cotton]
  - name: staple
    related: [cotton, fiber]
  - name: ginnings
    related: [cotton, bales]
  - name: yarn
    related: [cotton, textiles]
  - name: textiles
    related: [cotton]
  - name: fiber
  - name: crop
    synonyms: [crops]
    related: [agriculture]
  - name: commodity
    synonyms: [commodities]
  - name: planting
    synonyms: [plantings, planted]
    related: [cotton]
  - name: harvest
    synonyms: [harvested]
    related: [cotton]
  - name: acreage
    synonyms: [acre, acres]
    related: [cotton, cropland]
  - name: producer
    synonyms: [producers]
    related: [cotton]
  - name: agriculture
    synonyms: [agricultural]
    related: [cotton]
  - name: SLM
    related: [upland]
  - name: synthetic
    broader: [fiber]
  - name: flax
    broader: [fiber, crop]
  - name: farm
    synonyms: [farms]
    related: [agriculture]
  - name: farmer
    synonyms: [farmers, growers]
    related: [farm]
  - name: USDA
    related: [agriculture]
  - name: cropland
    synonyms: [farmland]
    related: [farm]
  - name: hectare
    synonyms: [hectares]
    related: [acreage]
  - name: field
    synonyms: [fields]
    related: [cropland]
  - name: soil
    related: [field]
  - name: seedbed
    synonyms: [seedbeds]
    related: [planting, soil]
  - name: seeds
    synonyms: [seeding]
    related: [planting]
  - name: irrigation
    synonyms: [irrigated]
    related: [field]
  - name: fertiliser
    synonyms: [fertilisers]
    related: [soil]
  - name: pests
    synonyms: [insect]
    related: [crop]
  - name: pesticide
    synonyms: [insecticides]
    related: [pests]
  - name: weather
    related: [harvest]
  - name: drought
    broader: [weather]
  - name: rains
    broader: [weather]
  - name: yielding
    related: [harvest]
  - name: wheat
    broader: [crop]
  - name: corn
    broader: [crop]
  - name: rice
    broader: [crop]
  - name: soybean
    synonyms: [soybeans]
    broader: [crop]
  - name: sorghum
    broader: [crop]
  - name: Texas
    broader: [producer]
  - name: Lubbock
    broader: [Texas]
  - name: Arizona
    broader: [producer]
    related: [pima]
  - name: China
    broader: [producer]
  - name: Xinjiang
    broader: [China]
  - name: Pakistan
    broader: [producer]
  - name: India
    broader: [producer]
  - name: Egypt
    broader: [producer]
  - name: subsidies
    related: [USDA]

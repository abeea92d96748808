# Reuters-21578's category cocoa. Model-written by the procedure in section 5.2 of Ankolekar, Seo and Sycara:
# words were picked for their meaning from an alphabetical list of the words in the category's
# ModLewis training documents, with no counts or scores at hand. The words of the paper's Table 1 are included.
concepts:
  - name: cocoa
    synonyms: [cocoas]
    broader: [commodity, crop]
  - name: chocolate
    related: [cocoa]
  - name: powder
    synonyms: [powdered]
    related: [cocoa, chocolate]
  - name: crushed
    related: [cocoa, bean]
  - name: butter
    related: [cocoa, chocolate]
  - name: bean
    synonyms: [beans]
    related: [cocoa]
  - name: agriculture
    synonyms: [agricultural]
    related: [cocoa, crop]
  - name: commodity
    synonyms: [commodities]
  - name: harvest
    synonyms: [harvests, harvesting]
    broader: [agriculture]
    related: [cocoa]
  - name: cake
    synonyms: [cakes]
    related: [cocoa, powder]
  - name: liquor
    related: [cocoa, chocolate]
  - name: ICCO
    related: [cocoa, council, agreement]
  - name: pod
    synonyms: [pods]
    broader: [fruit]
    related: [cocoa, bean]
  - name: crop
    synonyms: [crops]
  - name: producer
    synonyms: [producers]
    related: [cocoa, consumer]
  - name: plantations
    broader: [farm]
    related: [cocoa, trees]
  - name: Ivory Coast
    synonyms: [Ivorian]
    broader: [producer]
  - name: Ghana
    synonyms: [Ghanaian]
    broader: [producer]
  - name: Brazil
    synonyms: [Brazilian]
    broader: [producer]
  - name: Cameroun
    broader: [producer]
  - name: Nigeria
    broader: [producer]
  - name: Malaysia
    synonyms: [Malaysian]
    broader: [producer]
  - name: Indonesia
    synonyms: [Indonesian]
    broader: [producer]
  - name: Togo
    broader: [producer]
  - name: Bahia
    synonyms: [Bahian]
    broader: [Brazil]
  - name: Rio Janeiro
    broader: [Brazil]
  - name: Yamoussoukro
    broader: [Ivory Coast]
  - name: Yaounde
    broader: [Cameroun]
  - name: temporao
    broader: [harvest]
    related: [Bahia]
  - name: buffer stock
    related: [ICCO, surplus]
  - name: agreement
    synonyms: [pact]
  - name: council
    related: [delegate]
  - name: delegate
    synonyms: [delegates]
  - name: consumer
    synonyms: [consumers]
    related: [chocolate]
  - name: manufacturers
    broader: [consumer]
    related: [chocolate]
  - name: processing
    synonyms: [processors]
    related: [crushed, liquor]
  - name: coffee
    broader: [commodity, crop]
  - name: sugar
    broader: [commodity, crop]
    related: [chocolate]
  - name: trees
    related: [pod, flowering]
  - name: fruit
    related: [trees]
  - name: flowering
    synonyms: [flowers]
  - name: farm
    synonyms: [farms]
    related: [agriculture]
  - name: farmers
    synonyms: [growers]
    related: [farm]
  - name: fertiliser
    synonyms: [fertilisers]
    related: [farm]
  - name: drought
    related: [harvest]
  - name: rains
    related: [harvest]
  - name: rot
    related: [pod]
  - name: bag
    synonyms: [bags]
    related: [bean]
  - name: arroba
    related: [bag]
  - name: surplus
    synonyms: [overproduction]
    related: [crop]

"""One entity, one node: decide which words of a text stand for the same person, organisation or place.

`english_names` and `chinese_names` find the names, and `proper_names` groups them by their `short_forms`.
`resolution` then reads the `noun_phrases` in order and resolves `pronouns`, `descriptions` and the `speakers` of
`quotations`. `across_texts` joins the names that the texts of a corpus have for one entity.
"""

title: The XOR problem
author: The xorcore developers
copyright: "2026"
only_build_toc_files: true
# only_build_toc_files misses hidden folders such as .venv.
exclude_patterns: [".*", "**/.*", _build, build, node_modules, src, tests, docs, benchmarks, tools, extensions]

execute:
  # The site shows the stored outputs, which are the ones that nbval checks.
  execute_notebooks: "off"

parse:
  myst_enable_extensions: [dollarmath, linkify]

html:
  use_multitoc_numbering: false
  favicon: _static/favicon.svg

sphinx:
  # Puts this folder on the path, so that every extension in extensions/ can be imported.
  local_extensions:
    extensions.live_figures: .
  recursive_update: true
  config:
    # Listed in full to leave out sphinx_thebe, which logs errors on every page.
    extensions:
      - jupyter_book
      - myst_nb
      - sphinx_book_theme
      - sphinx_comments
      - sphinx_copybutton
      - sphinx_design
      - sphinx_external_toc
      - sphinx_togglebutton
      - sphinx.ext.autodoc
      - sphinx.ext.napoleon
      - sphinx.ext.viewcode
      - sphinx-mathjax-offline
      - extensions.live_figures
      - extensions.hidden_answers
      - extensions.named_pictures
      - extensions.search
      - extensions.source_links
      - extensions.handout
      - extensions.edition
      - extensions.links
      - extensions.formula_punctuation
      - extensions.python_in_page.pages
      - extensions.marking
      - extensions.notices
    autodoc_member_order: bysource
    autodoc_typehints: none
    napoleon_use_ivar: true
    default_role: code
    myst_heading_anchors: 3
    mathjax3_config:
      # A fixed size, since MathJax cannot measure the text around a formula that is hidden.
      chtml: {matchFontHeight: false, scale: 1.15}
    # Nothing may load from another host.
    nb_ipywidgets_js: {}
    # Summaries are fetched, which a site opened from files may not do.
    html_show_search_summary: false
    html_context:
      default_mode: auto
    html_theme_options:
      # A second search button would take the click that opens the phone menu.
      navbar_persistent: []
      use_fullscreen_button: false
      # It floats over the page, and on a phone would cover a figure's text and controls.
      back_to_top_button: false

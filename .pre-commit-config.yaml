# `make hooks` installs these. They run the tools in .venv, so their versions are those of requirements.lock.
repos:
  - repo: local
    hooks:
      - id: ruff-check
        name: ruff check
        entry: .venv/bin/ruff check --fix
        language: system
        types: [python]
      - id: ruff-format
        name: ruff format
        entry: .venv/bin/ruff format
        language: system
        types: [python]
      - id: mypy
        name: mypy
        entry: .venv/bin/mypy
        language: system
        files: ^(src|typings)/
        pass_filenames: false
      - id: layers
        name: layers
        entry: .venv/bin/lint-imports
        language: system
        files: ^src/
        pass_filenames: false
      - id: reference
        name: API reference
        entry: .venv/bin/python tools/build_reference.py
        language: system
        files: ^src/
        pass_filenames: false

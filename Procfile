web: python -m service serve --host 0.0.0.0

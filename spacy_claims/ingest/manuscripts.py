def read_docx(path):
    raise NotImplementedError


def read_latex(path):
    raise NotImplementedError

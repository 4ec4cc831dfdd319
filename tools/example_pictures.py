"""Paints the start page's picture of each example: `python -m tools.example_pictures`."""

import numpy as np
from PySide6.QtCore import QPointF, QSizeF
from PySide6.QtGui import QImage, QPen
from PySide6.QtWidgets import QApplication

from workbench import api
from workbench.core.ot.analysis.explanation import analyse
from workbench.gui import theme
from workbench.gui.panels.analysis.diagram import hasse_picture, text_width
from workbench.gui.panels.inspector.tree_painter import tree_picture
from workbench.gui.panels.tableau.layout import Metrics
from workbench.gui.panels.tableau.painter import tableau_picture
from workbench.gui.widgets.pictures import Picture
from workbench.project.examples import examples
from workbench.render.charts import charts
from workbench.render.hasse import hasse
from workbench.render.tableau import Drawing

WIDTH, HEIGHT = 480, 260  # pixels at most; about twice what a card shows
MARGIN = 8
MOST_ROWS, MOST_COLUMNS = 4, 3


def tableau(name, index=0, *, learn=True):
    """The top left corner of a tableau, which is all that can be read at this size."""
    project = api.load(name)
    project = api.learn(project).project if learn else project
    drawing = Drawing(project.problem, index, project.grammar)
    picture = tableau_picture(drawing, drawing.rows[:MOST_ROWS])
    metrics = Metrics(drawing, theme.base_font())
    widths = [metrics.widths[each.constraint] for each in drawing.columns]
    picture.size.setWidth(metrics.stub_width + sum(widths[:MOST_COLUMNS]))
    return picture


def diagram(name):
    project = api.load(name)
    labels = [each.label for each in project.constraints]
    return hasse_picture(hasse(analyse(project.problem).bases.skeletal, labels, text_width))


def plot(name):
    """The weights as they settle, without the legend, which could not be read at this size."""
    project = api.load(name)
    chart = charts(project, list(project.learn()))[0]
    values = np.column_stack([curve.values for curve in chart.curves])
    xs = np.linspace(MARGIN, WIDTH - MARGIN, len(values))
    ys = HEIGHT - MARGIN - values / values.max() * (HEIGHT - 2 * MARGIN)

    def paint(painter):
        painter.setPen(QPen(theme.LIGHT.faint, 2))
        painter.drawPolyline(
            [QPointF(MARGIN, 0), QPointF(MARGIN, HEIGHT - MARGIN), QPointF(WIDTH, HEIGHT - MARGIN)]
        )
        painter.setPen(QPen(theme.LIGHT.ink, 4))
        for curve in ys.T:
            painter.drawPolyline(list(map(QPointF, xs, curve)))

    return Picture(QSizeF(WIDTH, HEIGHT), paint)


def tree(name, sentence):
    return tree_picture(api.learn(api.load(name)).project.parser().parse(sentence).tree)


PICTURES = {
    "cv-syllables": tableau,
    "subjects": diagram,
    "subjects-italian": diagram,
    "ranking-paradox": tableau,
    "variation": plot,
    "metrical-stress": lambda name: tableau(name, 6),
    "stress-failure": lambda name: tableau(name, 2),
    "latin": lambda name: tableau(name, 5),
    "ranking-exercise": lambda name: tableau(name, 3, learn=False),
    "verb-phrase-rule": lambda name: tree(name, "John kissed Mary."),
    "switch-rule": lambda name: tree(name, "Did the girl see Sue?"),
    "english": lambda name: tree(name, "Who did John kiss?"),
    "head-final": lambda name: tree(name, "taro-ga hana-o mita."),
    "objects-and-actions": lambda name: tree(name, "The boy kissed Mary."),
    "parsing-exercise": lambda name: tree(name, "Sue will see John."),
}


def ink(picture):
    """How dark each point is, which the start page shows in its own colour."""
    scale = min(WIDTH / picture.size.width(), HEIGHT / picture.size.height())
    image = picture.image(scale).convertToFormat(QImage.Format.Format_Grayscale8)
    image.invertPixels()
    return image


if __name__ == "__main__":
    application = QApplication(["workbench", "-platform", "offscreen"])
    theme.apply("light")
    for example in examples():
        if example.picture:
            example.picture.parent.mkdir(exist_ok=True)
            ink(PICTURES[example.name](example.name)).save(str(example.picture))

// The solid view: a projection without perspective, painted from back to front.
const plus = (a, b) => a.map((value, i) => value + b[i]);
const times = (a, k) => a.map((value) => value * k);
const mean = (points) => times(points.reduce(plus), 1 / points.length);

function lit(colour, [x, y, z]) {
  const light = 0.8 + 0.2 * (-0.45 * x - 0.7 * y + 0.55 * z);
  const channel = (at) => Math.round(parseInt(colour.slice(at, at + 2), 16) * light);
  return `rgb(${channel(1)}, ${channel(3)}, ${channel(5)})`;
}

class SolidView {
  constructor(holder) {
    const label = "Solid view. Drag or use the arrow keys to turn it; + and - pull it apart.";
    this.canvas = html("canvas", { tabindex: 0, role: "img", "aria-label": label, title: label });
    this.pen = this.canvas.getContext("2d");
    this.turn = this.slider("turn", -180, 180, 23);
    this.tilt = this.slider("tilt", -90, 90, 23);
    this.pull = this.slider("pull", 0, 200, 20);
    const named = [
      ["Turn", this.turn],
      ["Tilt", this.tilt],
      ["Pull apart", this.pull],
    ];
    holder.append(
      this.canvas,
      html(
        "div",
        { class: "controls" },
        named.map((parts) => html("label", {}, parts)),
      ),
    );
    holder.hidden = false;
    this.listen();
  }

  slider(id, min, max, value) {
    const input = html("input", { id, type: "range", min, max, value, autocomplete: "off" });
    input.addEventListener("input", () => this.paint());
    return input;
  }

  listen() {
    this.canvas.addEventListener("pointerdown", (event) => {
      this.canvas.setPointerCapture(event.pointerId);
      this.grip = event;
    });
    this.canvas.addEventListener("pointermove", (event) => {
      if (!this.canvas.hasPointerCapture(event.pointerId)) return;
      this.nudge(this.grip.clientX - event.clientX, event.clientY - this.grip.clientY, 0);
      this.grip = event;
    });
    onKeys(this.canvas, {
      ArrowLeft: () => this.nudge(10, 0, 0),
      ArrowRight: () => this.nudge(-10, 0, 0),
      ArrowUp: () => this.nudge(0, -10, 0),
      ArrowDown: () => this.nudge(0, 10, 0),
      "+": () => this.nudge(0, 0, 20),
      "=": () => this.nudge(0, 0, 20),
      "-": () => this.nudge(0, 0, -20),
    });
    window.addEventListener("resize", () => this.paint());
  }

  nudge(turn, tilt, pull) {
    this.turn.value = ((this.turn.valueAsNumber + turn + 540) % 360) - 180;
    this.tilt.value = this.tilt.valueAsNumber + tilt;
    this.pull.value = this.pull.valueAsNumber + pull;
    this.paint();
  }

  // A part moves as one: a copy of a piece or, with no pieces, a cell.
  show(position) {
    this.cells = paintCells(position);
    this.parts = this.cells.map((cell, i) => (hasPieces ? cell.group : i));
    const centres = new Map(this.parts.map((part) => [part, []]));
    this.parts.forEach((part, i) => centres.get(part).push(scene.blocks[i].centre));
    this.middles = new Map([...centres].map(([part, points]) => [part, mean(points)]));
    this.paint();
  }

  // To x right, y down and z towards the eye.
  projection() {
    const [turn, tilt] = [this.turn, this.tilt].map(
      (input) => (input.valueAsNumber * Math.PI) / 180,
    );
    const [sinTurn, cosTurn, sinTilt, cosTilt] = [turn, tilt].flatMap((a) => [
      Math.sin(a),
      Math.cos(a),
    ]);
    return ([x, y, z]) => {
      const near = x * sinTurn + y * cosTurn;
      return [
        x * cosTurn - y * sinTurn,
        near * sinTilt - z * cosTilt,
        near * cosTilt + z * sinTilt,
      ];
    };
  }

  paint() {
    const seen = this.projection();
    const blocks = scene.blocks
      .map((block, cell) => {
        const shift = times(this.middles.get(this.parts[cell]), this.pull.valueAsNumber / 100);
        return {
          cell,
          centre: plus(block.centre, shift),
          depth: seen(plus(block.anchor, shift))[2],
        };
      })
      .filter(({ cell }) => this.parts[cell] >= 0)
      .sort((a, b) => a.depth - b.depth);

    // The scale is that of a sphere round everything, so that turning does not change it.
    const radius =
      blocks.reduce((most, { centre }) => Math.max(most, Math.hypot(...centre)), 0) + 1.3;
    const side = Math.round(this.canvas.clientWidth * window.devicePixelRatio);
    this.canvas.width = this.canvas.height = side;
    this.scale = side / (2 * radius);
    Object.assign(this.pen, {
      lineJoin: "round",
      textAlign: "center",
      textBaseline: "middle",
      strokeStyle: "#1c2230",
    });
    this.pen.lineWidth = window.devicePixelRatio;
    this.pen.translate(side / 2, side / 2);
    for (const block of blocks) this.paintBlock(block, seen);
  }

  // The label goes on the face that is seen most squarely.
  paintBlock({ cell, centre }, seen) {
    const { pen, scale } = this;
    const { label } = this.cells[cell];
    const colour = this.cells[cell].colour ?? "#ffffff";
    const onPage = (offset) => times(seen(plus(centre, offset)), scale).slice(0, 2);
    const { solid, beyond } = scene.blocks[cell];
    let labelAt = scene.ballRadius ? [0, 0, 0] : null;
    let squarest = 0.4;
    if (scene.ballRadius) this.paintBall(onPage(labelAt), scene.ballRadius * scale, colour);
    scene.solids[solid].forEach((face, i) => {
      const normal = seen(face.normal);
      if (normal[2] <= 0 || this.parts[beyond[i]] === this.parts[cell]) return;
      pen.beginPath();
      for (const corner of face.corners) pen.lineTo(...onPage(corner));
      pen.closePath();
      this.fillAndEdge(lit(colour, normal));
      if (normal[2] > squarest) [labelAt, squarest] = [mean(face.corners), normal[2]];
    });
    if (!labelAt) return;
    pen.font = `${fontSize(label, 0.45, 0.7) * scale}px system-ui, sans-serif`;
    pen.fillStyle = pen.strokeStyle;
    pen.fillText(label, ...onPage(labelAt));
  }

  paintBall([x, y], radius, colour) {
    const shine = this.pen.createRadialGradient(
      x - radius / 3,
      y - radius / 3,
      radius / 4,
      x,
      y,
      radius,
    );
    shine.addColorStop(0, colour);
    shine.addColorStop(1, lit(colour, [0, 0, 0]));
    this.pen.beginPath();
    this.pen.arc(x, y, radius, 0, 2 * Math.PI);
    this.fillAndEdge(shine);
  }

  fillAndEdge(fill) {
    this.pen.fillStyle = fill;
    this.pen.fill();
    this.pen.stroke();
  }
}

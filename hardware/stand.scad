// A leaning camera stand and a dice tray, in millimetres. Every part prints as it lies, with no supports.
//   openscad -D 'part="base"' -D 'camera="module-2"' -o base.stl hardware/stand.scad

part = "table"; // [table, stand, base, bar, sleeve, head, tray]
camera = "module-3"; // [module-2, module-3, module-3-wide]
pi = "4-or-5"; // [4-or-5, zero]
// Which side of the player the stand is on. The Pi goes at the near end.
side = "left"; // [left, right]
// Of the lens above the table; 0 takes the camera's own.
height = 0;
// The printer's bed.
bed = 220;
// The mast is a plain square bar, so wood or aluminium tube will do as well.
bar = 20;
// Between a bar and its socket. Print the sleeve first, and try it on a bar.
clearance = 0.25;
// Outside width, length and height.
tray = [100, 200, 20];

/* [Hidden] */
$fn = 32;
// Name, lens height, and degrees of view along the sheet and across it.
CAMERAS = [["module-2", 380, 62.2, 48.8], ["module-3", 350, 66, 41], ["module-3-wide", 260, 102, 67]];
SHEET = [297, 216]; // A4's length and Letter's width
SHEET_TO_TRAY = 4;
WALL = 2.4;
PLATE = 4;
GRIP = 32; // how much of a bar a socket holds
STOP = 2; // the ledge between two bars in a sleeve
POST = 5; // clears the camera's cable connector, and the Pi's underside
CAMERA_DEPTH = 9;
CAMERA_HOLES = [for (x = [-10.5, 10.5], y = [0, 12.5]) [x, y]]; // from the lens
PI_HOLES = [for (x = [0, pi == "zero" ? 23 : 49], y = [-29, 29]) [x, y]];

// The lens is over the origin. The sheet's long side runs along x, and the base lies towards -y.
BASE = [190, 140];
BASE_FRONT = -SHEET.y / 2 - 12;
named = [for (row = CAMERAS) if (row[0] == camera) row];
chosen = assert(named, "camera must be module-2, module-3 or module-3-wide") named[0];
lens = height > 0 ? height : chosen[1];
head_underside = lens + CAMERA_DEPTH + POST;
socket = bar + 2 * (clearance + WALL);
foot = [0, BASE_FRONT - BASE.y / 2, PLATE + bar / 2];
top = [0, -28 - bar / 2, head_underside - bar / 2];
lean = atan2(top.y - foot.y, top.z - foot.z);
mast = norm(top - foot);
bars = ceil(mast / (bed - 10));
bar_length = (mast - (bars - 1) * STOP) / bars;
view = [for (angle = [chosen[2], chosen[3]]) round(2 * lens * tan(angle / 2))];
// The player sits at the sheet's foot, and the tray lies beyond its top edge, where the sheet says.
far = side == "left" ? -1 : 1;
sheet_middle = -far * (tray.x + SHEET_TO_TRAY) / 2;
tray_middle = far * (SHEET.x + SHEET_TO_TRAY) / 2;

assert(lean <= 45, "height is too low for the sockets to print: raise it");
assert(max(BASE.x, BASE.y, tray.x, tray.y) <= bed, "the base or the tray is larger than the bed");
echo(lens = lens, view = view, bars = bars, sleeves = bars - 1, bar_length = round(bar_length));
echo(sheet = SHEET, sheet_middle = sheet_middle, tray = tray, tray_middle = tray_middle, base_front = BASE_FRONT);

module slab(size, radius = 8) {
    linear_extrude(size.z) offset(radius) square([size.x, size.y] - 2 * [radius, radius], center = true);
}

module square_bar(width, length) {
    linear_extrude(length) square(width, center = true);
}

module posts(places, width, screw) {
    for (place = places) translate(place) difference() {
        translate([0, 0, -1]) cylinder(d = width, h = POST + 1);
        cylinder(d = screw, h = POST + 1);
    }
}

// Stands on a plate whose face is z = 0, and leans towards +y. The bar's end is bar / 2 above the plate.
module leaning_socket(buttress) {
    module leaning() translate([0, 0, bar / 2]) rotate([-lean, 0, 0]) children();
    difference() {
        hull() {
            leaning() translate([0, 0, GRIP - 1]) square_bar(socket, 1);
            translate([0, -bar / 2 * tan(lean) + buttress / 2, -1])
                linear_extrude(1) square([socket + buttress, socket / cos(lean) + buttress], center = true);
        }
        leaning() square_bar(bar + 2 * clearance, 2 * GRIP);
    }
}

module open_box(size) {
    difference() {
        slab(size);
        translate([0, 0, 2]) slab(size - 2 * [WALL, WALL, 0], 8 - WALL);
    }
}

module base() {
    slab([BASE.x, BASE.y, PLATE]);
    translate([0, 0, PLATE]) leaning_socket(buttress = 14);
    mirror([side == "left" ? 0 : 1, 0, 0]) {
        translate([36, -15, PLATE]) posts(PI_HOLES, 6, 2.2);
        translate([-60, -25, PLATE - 2.1]) open_box([60, 80, 22]); // for coins, as ballast
    }
}

module sleeve() {
    difference() {
        square_bar(socket, 2 * GRIP + STOP);
        for (z = [-1, GRIP + STOP]) translate([0, 0, z]) square_bar(bar + 2 * clearance, GRIP + 1);
        square_bar(bar - 1.5, 2 * GRIP);
    }
}

// As it prints: upside down, with the lens over the origin and the mast towards +y.
module head() {
    reach = -top.y;
    translate([0, reach / 2, 0]) slab([socket + 6, reach + 36, PLATE], 3);
    translate([0, 0, PLATE]) mirror([0, 1, 0]) posts(CAMERA_HOLES, 4.2, 1.7);
    translate([0, reach, PLATE]) leaning_socket(buttress = 0);
}

module up_the_mast(distance) {
    translate(foot) rotate([-lean, 0, 0]) translate([0, 0, distance]) children();
}

module bars_in_place() {
    for (i = [0 : bars - 1]) up_the_mast(i * (bar_length + STOP) + 0.01) square_bar(bar, bar_length - 0.02);
}

module fittings_in_place() {
    translate([0, foot.y, 0]) base();
    for (i = [1 : 1 : bars - 1]) up_the_mast(i * (bar_length + STOP) - STOP - GRIP) sleeve();
    translate([0, 0, head_underside + PLATE]) rotate([180, 0, 0]) head();
}

module stand() {
    color("SteelBlue") fittings_in_place();
    color("LightSteelBlue") bars_in_place();
}

module table() {
    stand();
    color("ForestGreen") translate([-12.5, -9.5, head_underside - POST - 1]) cube([25, 24, 1]);
    color("Black") translate([0, 0, lens]) cylinder(d = 9, h = CAMERA_DEPTH - 1);
    color("White") translate([sheet_middle, 0, 0.5]) cube([SHEET.x, SHEET.y, 1], center = true);
    color("DarkSeaGreen") translate([tray_middle, 0, 0]) open_box(tray);
    color("Wheat") translate([0, 0, -1]) cube([view.x, view.y, 1], center = true); // what the camera sees
}

if (part == "base") base();
else if (part == "bar") cube([bar_length, bar, bar]);
else if (part == "sleeve") sleeve();
else if (part == "head") head();
else if (part == "tray") open_box(tray);
else if (part == "stand") stand();
else if (part == "table") table();
else assert(false, "part must be base, bar, sleeve, head, tray, stand or table");

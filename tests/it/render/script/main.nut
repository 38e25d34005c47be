// Builds each scene on a square of its own, and then pauses the game. The test writes orders.nut, which calls these.

const SQUARE = 20;

function tileAt(x, y) { return GSMap.GetTileIndex(x, y); }

class Builder extends GSController {
    squares = 0;

    function Start() {
        while (GSCompany.ResolveCompanyID(0) != 0) Sleep(1);
        GSCompany.ChangeBankBalance(0, 2000000000, GSCompany.EXPENSES_OTHER, GSMap.TILE_INVALID);
        {
            local asCompany = GSCompanyMode(0);
            GSCompany.SetPrimaryLiveryColour(GSCompany.LS_DEFAULT, GSCompany.COLOUR_RED);
            GSCompany.SetSecondaryLiveryColour(GSCompany.LS_DEFAULT, GSCompany.COLOUR_CREAM);
        }
        orders(this);
        // Houses and industries take this long to be finished.
        Sleep(5000);
        GSGame.Pause();
        Print(false, "BUILT");
        while (true) Sleep(100);
    }

    function must(isDone, what) {
        if (!isDone) Print(false, "FAILED " + what + ": " + GSError.GetLastErrorString());
    }

    // The middle tile of the next square that is free.
    function square() {
        local across = GSMap.GetMapSizeX() / SQUARE;
        while (squares < across * across) {
            local x = 2 + squares % across * SQUARE, y = 2 + squares / across * SQUARE;
            squares++;
            if (GSTile.IsBuildableRectangle(tileAt(x, y), SQUARE, SQUARE)) return tileAt(x + SQUARE / 2, y + SQUARE / 2);
        }
        throw "the map has no room for more scenes";
    }

    function sloped(slope) {
        local tile = square();
        if (slope != 0) must(GSTile.RaiseTile(tile, slope), "slope");
        return tile;
    }

    // The line starts at a depot and takes these steps. The vehicle is driven until its front is on the tile `goal`.
    function vehicle(engines, cargo, steps, goal) {
        local asCompany = GSCompanyMode(0);
        local isTrain = GSEngine.GetVehicleType(engines[0]) == GSVehicle.VT_RAIL, tiles = [square()];
        foreach (step in steps.slice(0, steps.len() / 2)) tiles[0] -= step[0] + step[1] * GSMap.GetMapSizeX();
        foreach (step in steps) tiles.append(tiles.top() + step[0] + step[1] * GSMap.GetMapSizeX());
        if (isTrain) {
            GSRail.SetCurrentRailType(GSEngine.GetRailType(engines[0]));
            must(GSRail.BuildRailDepot(tiles[0], tiles[1]), "depot");
            for (local at = 1; at + 1 < tiles.len(); at++) GSRail.BuildRail(tiles[at - 1], tiles[at], tiles[at + 1]);
        } else {
            GSRoad.SetCurrentRoadType(GSEngine.GetRoadType(engines[0]));
            must(GSRoad.BuildRoadDepot(tiles[0], tiles[1]), "depot");
            for (local at = 0; at + 1 < tiles.len(); at++) GSRoad.BuildRoad(tiles[at], tiles[at + 1]);
        }
        local front = null;
        foreach (engine in engines) {
            local bought = GSVehicle.BuildVehicle(tiles[0], engine);
            must(GSVehicle.IsValidVehicle(bought), "vehicle " + engine);
            if (front == null) front = bought;
            else GSVehicle.MoveWagon(bought, 0, front, GSVehicle.GetNumWagons(front) - 1);
        }
        if (cargo >= 0) must(GSVehicle.RefitVehicle(front, cargo), "refit");
        // In short spurts, so that it does not roll past.
        for (local spurts = 0; spurts < 400 && GSVehicle.GetLocation(front) != tiles[goal]; spurts++) {
            GSVehicle.StartStopVehicle(front);
            Sleep(isTrain ? 16 : 24);
            GSVehicle.StartStopVehicle(front);
            while (GSVehicle.GetCurrentSpeed(front) > 0) Sleep(1);
        }
        must(GSVehicle.GetLocation(front) == tiles[goal], "driving " + engines[0]);
    }

    // The test has added a callback to the NewGRF, which chooses a station by half the distance.
    function station(choice, isAlongX, platforms, length, slope) {
        local asCompany = GSCompanyMode(0);
        GSRail.SetCurrentRailType(0);
        local track = isAlongX ? GSRail.RAILTRACK_NE_SW : GSRail.RAILTRACK_NW_SE, town = GSIndustryType.INDUSTRYTYPE_TOWN;
        local tile = sloped(slope), station = GSStation.STATION_NEW;
        must(GSRail.BuildNewGRFRailStation(tile, track, platforms, length, station, 0, town, town, 2 * choice, true), "station");
    }

    function object(grfid, id, view, slope) {
        local asCompany = GSCompanyMode(0);
        must(GSObjectType.BuildObject(GSObjectType.ResolveNewGRFID(grfid, id), view, sloped(slope)), "object " + id);
    }

    function industry(grfid, id) {
        local tile = square() - tileAt(6, 6);
        must(GSIndustryType.BuildIndustry(GSIndustryType.ResolveNewGRFID(grfid, id), tile), "industry " + id);
    }

    // No script can place a house, so the town is grown until it is likely to have one.
    function houses() {
        GSTown.ExpandTown(0, 40);
    }
}

require("orders.nut");

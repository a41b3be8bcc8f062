import{ask as ue}from"./main.js";import{saveFile as fe}from"./main.js";import{button as M,html as z,link as we,panel as ye}from"./main.js";import{toast as V}from"./main.js";import{showPage as ge}from"./main.js";import{onDevice as _}from"./main.js";import{connection as g}from"./main.js";import{clearCookie as ve,keepToken as ke}from"./main.js";import{fetchRoute as $e}from"./main.js";import{clearGames as be,unsentWarning as Pe}from"./main.js";import{playerName as Se}from"./main.js";var N=()=>we("/privacy","What is stored, and who can see it");function H(e,t){async function a(){V("gathering your data…"),fe(await $e("me/export","blob",t),`napoleon-${e.id}.zip`)}return ye("Your data",z`<div class="actions">
      ${M("Download my data",a,{icon:"download"})}
      ${M("Delete my player",()=>Te(e),{class:"danger"})}
    </div>`,N())}async function Te(e){let t=z`<p>
      <strong>${Se(e)}</strong> will be deleted for good, with every earlier name, and all your
      devices will be signed out. This cannot be undone.
    </p>
    ${await Pe(e)}
    <p class="quiet">
      Your games stay, as those of “Deleted player”. A club that you own passes to another member.
    </p>`;await ue("Delete your player?",t,"Delete for good",async a=>{await ve(),await g.insist("forget",{name:e.name},a).catch(o=>{if(!(o.resent&&g.refusal?.message.includes("deleted")))throw ke(g.token),o}),_.set("token",null),_.set("suggested",null),g.adopt({player:null,token:null}),g.reconnect(),await be(e)}),await ge(),V("your player has been deleted")}import{fullUrl as te}from"./main.js";import{ask as ae,form as Ie,openDialog as Be}from"./main.js";import{shortDate as Ue}from"./main.js";import{button as k,field as We,html as d,panel as je,svg as Ee,when as D}from"./main.js";import{toast as ne}from"./main.js";import{showPage as re}from"./main.js";import{connection as w}from"./main.js";import{playerName as oe,tag as Fe}from"./main.js";import{clearGames as Ge,unsentWarning as Me}from"./main.js";import{copyDeviceLink as _e}from"./main.js";import{ask as xe}from"./main.js";import{commit as J}from"./main.js";import{button as De,html as v,when as Re}from"./main.js";import{toast as Ce}from"./main.js";import{showPage as K}from"./main.js";import{onDevice as P}from"./main.js";import{connection as u,openSocket as qe}from"./main.js";import{refusedWith as Q,ServerError as X,unreachable as Ne}from"./main.js";import{isMe as Z}from"./main.js";import{playerName as O}from"./main.js";import{copyDeviceLink as Le,noteSuggested as Ae}from"./main.js";var Oe=new RegExp("^(?:[0-9a-z]\\p{Pd}*){8}$","iu"),T=()=>(P.get("former")??[]).filter(({player:e})=>!Z(e));function Y({id:e}){let t=T().filter(({player:a})=>a.id!==e);P.set("former",t.length?t:null)}async function x(e,t){let o=(new URLSearchParams(`=${e.replace(/^.*#(token|pair)=/s,"")}`).get("")??"").normalize("NFKC").replace(/[\s"'<>]/g,"").replace(/[^\w-]+$/,"");if(Oe.test(o))return A(await L("the player who made that code",m=>S(p=>J(m,()=>p("hello",{pair:o})))));if(!o.includes("."))throw new X({code:"bad_request",message:"that is not a device link, nor a code of eight letters and digits"});let{player:n}=await S(i=>i("hello",{token:o}));if(t.throwIfAborted(),Z(n))return Ce("you are that player already");let r=await L(v`<strong>${O(n)}</strong>`,i=>Ye(o,i));Ae(n),A(r)}async function ee({player:e,token:t}){let a=await S(o=>o("hello",{token:t})).catch(async o=>{throw Q(o,"unauthorized")&&(Y(e),await K(),u.emit("signed-out",e)),o});A(await L(v`<strong>${O(a.player)}</strong>`,async()=>a))}function L(e,t){let{player:a,refusal:o}=u,n=v`<p>This device will play as ${e}.</p>
    ${Re(o?.code==="forbidden",()=>v`<p class="quiet">It will forget the banned player.</p>`)}
    ${a&&v`<p class="quiet">
          You can switch back to ${O(a)} from your profile, until this browser erases its data.
          To be safe, keep that player's device link.
        </p>
        <div>${De("Copy their device link",Le,{icon:"link"})}</div>`}`;return xe("Switch player?",n,"Switch",t)}var Ye=(e,t)=>S(async a=>{let o=await a("hello",{token:e});try{return await J(t,async()=>a("hello",{pair:(await a("pair.new")).code}))}catch(n){if(Q(n,"limit","rate_limited"))return o;throw n}});function A({player:e,token:t}){let a=T();u.player&&u.token&&a.unshift({player:u.player,token:u.token});let o=a.filter(n=>n.player.id!==e.id);P.set("former",o),P.set("token",t),u.reconnect(),K()}async function S(e){let t=qe(),a=new Promise((n,r)=>t.onclose=()=>r(Ne())),o=n=>Promise.race([a,new Promise(r=>t.addEventListener(n,r,{once:!0}))]);try{return await o("open"),await e(async(n,r)=>{t.send(JSON.stringify({...r,type:n,id:1}));let i=JSON.parse((await o("message")).data);if(i.type!=="ok")throw new X(i);return i})}finally{t.close()}}var I=4,B=async e=>(await w.insist("devices.list",{},e)).devices;function U(e,t){let a=d`<input
    name="link"
    required
    autocomplete="off"
    autocapitalize="off"
    spellcheck="false"
  />`,o=T();return je("Devices",D(e.length,()=>ze(e,t)),Ie(We("Type a code, or paste a device link",a),"Use it here",(n,{link:r})=>x(r,n)),D(o.length,()=>d`<ul class="entries" aria-label="Earlier players on this device">
          ${o.map(Ke)}
        </ul>`))}var ze=(e,t)=>d`<ul class="entries" aria-label="Your devices">
      ${e.map(({name:a,added_at:o,current:n})=>d`<li>
            <span class="what"
              ><strong>${a||"A device"}</strong
              ><small>Since ${Ue(o,w.now())}</small></span
            >${D(n,()=>Fe("This one"))}
          </li>`)}
    </ul>
    <div class="actions">
      ${k("Add a device",()=>Ve(e.length,t),{icon:"plus"})}
      ${D(e.length>1,()=>k("Sign out the others",Je))}
    </div>
    <p class="quiet">
      Your device link brings you back in any browser. Keep it secret: whoever has it is you.
    </p>
    ${k("Copy device link",_e,{icon:"link"})}`;async function Ve(e,t){let{code:a,expires_at:o,link:n,qr:r}=await w.request("pair.new",{site:te("")});t.throwIfAborted();let i=(n??te("/profile")).replace(/^\w+:\/\/|#.*/g,""),m=Be("Add a device",d`<p>
        Scan this with the other device, or open <strong class="address">${i}</strong> there and type the
        code.
      </p>
      ${He(r)}
      <p class="pairing-code">${a}</p>
      <p class="quiet">It works once, for ten minutes. Whoever uses it plays as you.</p>`),p=h=>{m.open&&ne(h),m.close()},c=setTimeout(()=>p("that code has expired"),o-w.now()),l=new AbortController;m.addEventListener("close",()=>{clearTimeout(c),l.abort()});let s=async()=>(await B(t)).length>e&&p("device added");w.on("player",()=>s().catch(()=>{}),l.signal)}function He(e){let t=e.length+2*I,a=e.flatMap((o,n)=>[...o.matchAll(/1+/g)].map(({0:r,index:i})=>`M${i} ${n+.5}h${r.length}`));return d`<svg
    class="qr"
    role="img"
    aria-label="QR code"
    viewBox="${-I} ${-I} ${t} ${t}"
  >
    ${Ee`<path d=${a.join("")} />`}
  </svg>`}async function Je(){let e=d`<p>
    Their device links stop working too. This device's own link still works, for whoever has it.
  </p>`;await ae("Sign out the others?",e,"Sign out",t=>w.insist("devices.clear",{},t)),await re(),ne("your other devices are signed out")}function Ke(e){async function t(){let a=d`<p>
        To play as ${oe(e.player)} here again, you will need a code or a device link.
      </p>
      ${await Me(e.player)}`;await ae("Remove from this device?",a,"Remove",async()=>{await Ge(e.player),Y(e.player)}),await re()}return d`<li>
    <span class="what"><strong>${oe(e.player)}</strong><small>Played here before</small></span>
    ${k("Switch back",()=>ee(e))}
    ${k("Remove",t,{icon:"close",class:"icon-only"})}
  </li>`}import{form as Qe}from"./main.js";import{field as Xe,html as Ze,panel as et}from"./main.js";import{toast as tt}from"./main.js";import{showPage as ot}from"./main.js";import{connection as at}from"./main.js";import{asPlayer as nt}from"./main.js";function W(e){let t=Ze`<input
    name="name"
    required
    autocomplete="nickname"
    dir="auto"
    value=${e?.name??""}
  />`,a=async o=>{at.player=o.player,await ot(),tt("name saved")};return et("Name",Qe(Xe("Shown in standings and races",t),"Save name",(o,{name:n})=>nt("rename",{name:n},o),a))}import{challengeList as rt}from"./leaderboards.js";import{reportButton as st}from"./pages-game.js";import{columns as it,figures as ct,gameList as lt,grid as mt,heading as ce,playerName as pt,renderPage as le,tag as se}from"./main.js";import{ratingPanel as dt}from"./leaderboards.js";import{ownRaces as ht,ownRacesPanel as ut}from"./main.js";import{onOwnRaceChange as ft}from"./main.js";import{seasonsPanels as wt}from"./leaderboards.js";import{count as ie,duration as yt}from"./main.js";import{button as gt,html as f,link as j,panel as $,when as R}from"./main.js";import{complain as vt}from"./main.js";import{remember as kt,setTitle as me}from"./main.js";import{loadStyle as $t}from"./main.js";import{connection as E}from"./main.js";import{getVariants as bt}from"./main.js";import{isMe as Pt}from"./main.js";import{showLive as St}from"./pages-house.js";var y=20;async function Tt({root:e,path:t,signal:a}){let o=/^#(token|pair)=/.test(location.hash)&&location.hash;o&&history.replaceState(null,"",location.pathname);let[n]=await Promise.all([bt(),$t("account")]);await E.ready();let r=t[1]??E.player?.id;r?await xt(r,n,e,a):(me("Profile"),le(e,Rt(a))),o&&x(o,a).catch(vt)}async function xt(e,t,a,o){let n=`players/${encodeURIComponent(e)}`,r={resumable:y,history:y,...history.state?.shown},i=0;async function m(c,l,s){let h=q=>q.id,b=r[s]>y?await c.list(n,{field:s,key:h,count:r[s]+1}):l[s],C=()=>{r[s]+=y,kt({shown:r}),c.redraw()};return[lt(b.slice(0,r[s]),t,"variant","No finished games to show."),R(b.length>r[s],()=>gt("Show more",C))]}let p=await St(o,async c=>{let l=Pt({id:e});await c.follow("player",{player:e});let[s,{challenges:h},b,{points:C},q,pe]=await Promise.all([c.get(`${n}?limit=${y+1}`),c.get(`players/${encodeURIComponent(e)}/challengers?limit=${y}`),c.get(`players/${encodeURIComponent(e)}/seasons`),c.get(`players/${encodeURIComponent(e)}/ratings`),l?c.read("devices",B):[],l?c.read("own races",ht):[]]),F=l&&s.resumable.length&&await m(c,s,"resumable"),G=[ut(pe,t),$("Statistics",qt(s,t)),dt(s,C),wt(b,i,he=>(i=he,c.redraw())),R(F,()=>$("Games to resume",F)),R(h.length,()=>$("Latest challengers",rt(h,"",t))),$("History",await m(c,s,"history"))],de=j(`/tv/${s.id}`,l?"Your TV channel":"Follow on TV");me(s.name),le(a,[ce(l?"Your profile":"Player",pt(s),de,Ct(s)),l?Dt([W(s),U(q,o),H(s,o)],G):f`<div class="stack">${G}</div>`,f`<div class="actions page-end">
        ${st(s)}${j("/house","House rules","button")}
      </div>`])});ft(p.refresh,o)}var Dt=(e,t)=>f`<div class="columns">
    <div class="aside">${e}</div>
    <div>${t}</div>
  </div>`;function Rt(e){let{refusal:t}=E,[a,o,n]=t?t.code==="forbidden"?["Banned","The host has banned this player","You can still watch. Your games are kept, and come back here if the ban is lifted."]:["Signed out","The server no longer accepts this device's token","Unless the player has been deleted, your games come back with a code from another device, a current device link, or a new token from the host. Starting a game makes you a new player."]:["Welcome","No games yet","There is no sign-up. Start any game and you are a player, with your statistics kept here."],r=[R(!t,()=>W(null)),U([],e)];return[ce("Your profile",a),it([$(o,f`<p>${n}</p>`,N())],r)]}function Ct({streak:e,statistics:t,puzzle_rating:a}){let o=r=>Object.values(t).reduce((i,m)=>i+m[r]+m.hinted[r],0),n=a?[["Puzzle rating",`${a.value}${a.provisional?"?":""}`]]:[];return ct([["Played",o("played")],["Won",o("won")],["Streak",ie(e.current,"day")],["Best streak",ie(e.best,"day")],...n])}function qt(e,t){let a=(n,{played:r,won:i,fewest_moves:m,best_ms:p},c)=>{let l=p===null?"–":yt(p),s=[r,i,m??"–",c?[l," ",j(`/challenge/${c}`,"Race")]:l];return r?[f`<tr>
            <th scope="row">${n}</th>
            ${s.map(h=>f`<td>${h}</td>`)}
          </tr>`]:[]},o=Object.entries(e.statistics).flatMap(([n,r])=>[...a(t[n].name,r,e.best_games[n]),...a([t[n].name,se("with hints")],r.hinted)]);for(let[n,r]of Object.entries(e.shared))o.push(...a([t[n].name,se("shared")],r));return o.length?mt(["Game","Played","Won","Fewest moves","Best time"],o):f`<p class="empty">Nothing to count yet.</p>`}export{Tt as show};
